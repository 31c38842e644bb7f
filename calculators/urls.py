from django.urls import path

from calculators import views
from calculators.catalogue import FAMILIES

app_name = "calculators"
urlpatterns = [
    path("", views.index, name="index"),
    *(
        path(f"{each.slug}/", views.calculate, {"family": family, "calculator": each}, each.slug)
        for family in FAMILIES
        for each in family.calculators
    ),
]
