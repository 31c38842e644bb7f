from django.urls import path

from sessions_log.live import app, views

urlpatterns = [
    path("live/", views.page, name="live"),
    path("live/tap/", views.tap, name="tap"),
    path("live/sync/", views.sync, name="sync"),
    path("live/offline/", app.offline, name="offline"),
    path("sw.js", app.worker, name="service_worker"),
    path("manifest.webmanifest", app.manifest, name="manifest"),
]
