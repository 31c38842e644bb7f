from django.urls import path

from sessions_log.reports.views import calendar, downswings, groups, risk, statement, trips

urlpatterns = [
    path("", groups.report, name="reports"),
    path("calendar/", calendar.calendar, name="calendar"),
    path("risk/", risk.risk, name="risk"),
    path("downswings/", downswings.downswings, name="downswings"),
    path("statement/", statement.statement, name="statement"),
    path("trips/", trips.trips, name="trips"),
]
