from django.contrib.admin.apps import AdminConfig


class ClubAdminConfig(AdminConfig):
    """Django's admin, with our site as its default."""

    default_site = "ledger.dashboard.site.ClubSite"
