import pytest

from ledger.reports.making import make_waiting_reports


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@pytest.fixture
def made(api):
    """Asks for a report, does the worker's part, and gives its status."""

    def make(kind, format="csv", **more):
        url = api.post("reports/", {"kind": kind, "format": format, **more}, 202)["url"]
        make_waiting_reports()
        return api.get(url)

    return make


@pytest.fixture
def exported(api, made):
    """The file itself."""

    def export(*args, **more):
        report = made(*args, **more)
        assert report["status"] == "done", report["error"]
        return api.client.get(report["download_url"], headers={"Authorization": f"Bearer {api.token}"}).getvalue()

    return export
