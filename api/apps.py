from django.apps import AppConfig


class ApiConfig(AppConfig):
    name = "api"

    def ready(self) -> None:
        from allauth.account.signals import password_changed, password_reset

        from api.tokens import revoke_all

        password_changed.connect(revoke_all)
        password_reset.connect(revoke_all)
