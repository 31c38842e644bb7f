from django.urls import path

from sessions_log.importing import views

urlpatterns = [
    path("", views.start, name="import"),
    path("<uuid:uuid>/", views.review, name="import_preview"),
    path("<uuid:uuid>/progress/", views.progress, name="import_progress"),
    path("<uuid:uuid>/undo/", views.undo, name="undo_import"),
]
