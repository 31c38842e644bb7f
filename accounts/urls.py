from allauth.account import views as allauth
from django.urls import path

from accounts import views

# Only those of allauth's pages that work with no mail server.
urlpatterns = [
    path("signup/", allauth.signup, name="account_signup"),
    path("login/", allauth.login, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("password/change/", allauth.password_change, name="account_change_password"),
    path("settings/", views.preferences, name="preferences"),
    path("extras/", views.extras, name="extras"),
    path("language/", views.switch_language, name="switch_language"),
]
