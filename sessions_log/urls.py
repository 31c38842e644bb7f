from django.urls import include, path

from sessions_log.views import bankroll, bulk, deletion, log, movements, sessions

urlpatterns = [
    path("welcome/", bankroll.welcome, name="welcome"),
    path("bankroll/", bankroll.bankroll, name="bankroll"),
    path("sessions/", log.log, name="log"),
    path("sessions/new/", sessions.new, name="new_session"),
    path("sessions/bulk/", bulk.bulk, name="bulk"),
    path("sessions/<uuid:uuid>/", sessions.change, name="edit_session"),
    path("sessions/<uuid:uuid>/duplicate/", sessions.duplicate, name="duplicate_session"),
    path("sessions/<uuid:uuid>/delete/", sessions.delete, name="delete_session"),
    path("money/new/", movements.new, name="new_movement"),
    path("money/<uuid:uuid>/", movements.change, name="edit_movement"),
    path("money/<uuid:uuid>/delete/", movements.delete, name="delete_movement"),
    path("venues/", bulk.venues, name="venues"),
    path("deleted/", deletion.deleted, name="deleted"),
    path("deleted/<uuid:uuid>/restore/", deletion.restore, name="restore"),
    path("", include("sessions_log.live.urls")),
    path("import/", include("sessions_log.importing.urls")),
    path("export/", include("sessions_log.exporting.urls")),
    path("reports/", include("sessions_log.reports.urls")),
]
