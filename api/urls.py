from django.urls import include, path

from api import views

urlpatterns = [
    path("api/v1/", include("api.v1.urls")),
    path("accounts/tokens/", views.tokens, name="tokens"),
    path("accounts/tokens/<uuid:uuid>/revoke/", views.revoke, name="revoke_token"),
]
