from django.urls import path

from sessions_log.exporting import files, views

urlpatterns = [
    path("", views.page, name="export"),
    path("template.xlsx", views.template, name="export_template"),
    *(
        path(f"pokerroll.{ending}", views.download, {"ending": ending}, name=f"export_{ending}")
        for ending in files.CONTENT_TYPES
    ),
]
