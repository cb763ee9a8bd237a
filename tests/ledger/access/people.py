"""People who come by the API, each with a user token."""

from tests.cast import Api

V1 = "/api/v1/"


def newcomer(name="三妹", join=None, slug="hechi"):
    return Api(Api().create(V1 + "users/", {"name": name, "join": join})["token"], slug)


def founder(name="三妹"):
    """A stranger, with their new group as their club. The server must be open."""
    user = newcomer(name)
    user.slug = user.create(V1 + "clubs/", {"name": f"{name}的群"})["slug"]
    return user


def join_link(admin, role="scorer"):
    return admin.create("join-link/", {"role": role})["secret"]


def roles_of(user):
    return {club["slug"]: club["role"] for club in user.all(V1 + "clubs/")}


def member_path(admin, name):
    [member] = [each for each in admin.all("members/") if each["user"] == name]
    return f"members/{member['id']}/"


def from_address(api, address):
    api.client.defaults["REMOTE_ADDR"] = address
    return api
