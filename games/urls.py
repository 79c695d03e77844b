from django.urls import path
from django.views.generic import TemplateView

from . import pages
from .api import games, players

urlpatterns = [
    path("", pages.home, name="home"),
    path("deal/<str:number>/", pages.deal, name="deal"),
    path("games/<str:game_id>/", pages.game, name="game"),
    path("rules/", TemplateView.as_view(template_name="rules.html"), name="rules"),
    path("api/players/", players.Players.as_view()),
    path("api/session/", players.Session.as_view()),
    path("api/games/", games.Games.as_view()),
    path("api/games/<str:game_id>/", games.OneGame.as_view()),
    path("api/games/<str:game_id>/log/", games.Log.as_view()),
    path("api/games/<str:game_id>/actions/", games.Actions.as_view()),
    path("api/games/<str:game_id>/hint/", games.Hints.as_view()),
]
