from django.urls import path

from . import api, pages

urlpatterns = [
    path("daily/", pages.daily, name="today"),
    path("daily/<str:date>/", pages.daily, name="daily"),
    path("stats/", pages.record, name="record"),
    path("api/daily/", api.Today.as_view()),
    path("api/daily/<str:date>/", api.OneDaily.as_view()),
    path("api/deals/<str:number>/", api.OneDeal.as_view()),
    path("api/stats/me/", api.MyRecord.as_view()),
]
