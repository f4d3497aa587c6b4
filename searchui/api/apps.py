from django.apps import AppConfig


class ApiConfig(AppConfig):
    name = "searchui.api"
    verbose_name = "API"
