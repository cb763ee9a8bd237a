from django.contrib.auth.views import LogoutView
from django.urls import path
from django.views.i18n import set_language

from ledger.signin import links, views
from ledger.signin.repeats import repeatable

urlpatterns = [
    path("signin/", repeatable(views.SignIn.as_view()), name="signin"),
    path("signin/code/", repeatable(views.SignInByCode.as_view()), name="signin_code"),
    path("signout/", LogoutView.as_view(next_page="signin"), name="signout"),
    path("password/", views.ChangePassword.as_view(), name="password_change"),
    path("language/", set_language, name="set_language"),
    path("link/<str:secret>/", links.follow, name="link"),
]
