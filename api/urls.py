from django.urls import path

from api import views

urlpatterns = [
    path("accounts/tokens/", views.tokens, name="tokens"),
    path("accounts/tokens/<uuid:uuid>/revoke/", views.revoke, name="revoke_token"),
]
