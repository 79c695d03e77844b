"""The admin's name, and its throttled login."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.core.exceptions import ValidationError
from django.utils.functional import lazy

from games.common.errors import RequestError
from games.common.limits import FAILED_LOGINS, FAILED_LOGINS_AS_ONE_USER, address_of
from games.common.site_name import site_name


class ThrottledLogin(AdminAuthenticationForm):
    def clean(self) -> dict[str, Any]:
        assert self.request
        user = self.cleaned_data.get("username", "").casefold()
        spent = [(FAILED_LOGINS, address_of(self.request)), (FAILED_LOGINS_AS_ONE_USER, user)]
        try:
            for limit, who in spent:
                limit.consume(who)
        except RequestError as refusal:
            raise ValidationError(str(refusal)) from None
        cleaned = super().clean()
        if self.user_cache:
            for limit, who in spent:
                limit.refund(who)
        return cleaned


admin.site.login_form = ThrottledLogin
admin.site.index_title = "Admin"
admin.site.enable_nav_sidebar = False
admin.site.site_header = admin.site.site_title = lazy(site_name, str)()
