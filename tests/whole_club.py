"""A club with every feature in use, for the tests that move it or purge it. All of it is made up."""

from random import Random

from django.test import RequestFactory

from ledger.access.devices import add_device
from ledger.clubs.claims import claim_player
from ledger.stats.catching_up import catch_up
from tests.access.table import areas
from tests.cast import BLACK_SWEEP, FOUR, SOLO_WIN, Api, Member
from tests.ledger.imports.made_up_sheets import upload
from tests.ledger.nights.room import Evening, named
from tests.refereed import Dealt

WHY = {"reason": "记错了 <b>=1+1"}


def build_whole_club(cast, seed=1):
    """Fills `cast.club` with one of all that a route can make, and with play that `seed` decides. Gives their ids."""
    ids, chance = {}, Random(seed)
    for area in areas():
        getattr(area, "furnish", lambda cast, ids: None)(cast, ids)
    settings = {"time_zone": "Asia/Urumqi", "day_turns_at": 5, "red_wins": False, "scorers_amend": True}
    cast.owner.patch("", {**settings, "default_rules": {"niugui": {"base": 2}}})
    for part in (_evenings, _people, _refereed_rounds, _imports, _tournament, _unfinished_nights):
        part(cast, chance)
    league = {"official_only": True, "placing_points": [10, 6, 3], "best_of": 2, "min_rounds": 1}
    cast.owner.create("seasons/", {"name": "联赛", "first_day": "2020-01-01", "last_day": "2099-12-31", **league})
    statement = {"period": "monthly", "kind": "statement", "player": ids["player_id"]}
    cast.owner.create("report-schedules/", statement)
    catch_up(cast.club.pk)
    return ids


def a_round(game, chance):
    if game == "niugui":
        return {"spade_2": chance.randrange(4), "spade_3": chance.randrange(4), "finish": chance.sample(range(4), 4)}
    return {"banker": chance.randrange(4), "seats": [{"type": f"niu_{n}"} for n in chance.sample(range(1, 10), 4)]}


def _evenings(cast, chance):
    """Each kind of correction, by a member, an app and a table link."""
    api, member = cast.owner, Member(cast.club, "wang-signs-in", "admin")
    member.user.name = "王哥"
    member.user.save()
    phone = Api(add_device(member.user, RequestFactory().get("/"))[1])
    session = api.open(names=[*FOUR, "李"], title="周五（虚构）", external_id="friday")
    players = api.get(session)["players"]
    claim_player(member.caller, players[0])
    link = Api(api.create(f"{session}links/", {"role": "scorer"})["token"])
    for who in (phone, link, api):
        who.create(f"{session}rounds/", {**a_round("niugui", chance), "sitting_out": [4]})
    api.patch(session, {"sitting_out": [1], "rules": {"base": 3}})
    api.create(f"{session}rounds/", {**SOLO_WIN, "played_at": "2026-03-21T00:10"})
    api.create(f"{session}rounds/", {**SOLO_WIN, "before": 2, "sitting_out": [1]})
    phone.put(f"{session}rounds/2/", {**BLACK_SWEEP, "sitting_out": [1], **WHY})
    for verb, number in (("void", 3), ("restore", 3), ("void", 4)):
        api.post(f"{session}rounds/{number}/{verb}/", WHY)
    api.post(f"{session}swap/", {"players": [players[0], players[2]], "first": 1, "last": 2, **WHY})
    penalty = phone.create(f"{session}adjustments/", {"player": players[1], "amount": -5, **WHY})
    api.post(f"adjustments/{penalty['id']}/reverse/", WHY)
    api.create("adjustments/", {"game": "niugui", "player": players[2], "amount": 7, **WHY})
    api.patch(session, {"players": [{"name": name} for name in ("Mei", "王", "阿强", "新来的")], "sitting_out": []})
    api.create(f"{session}rounds/", a_round("niugui", chance))
    api.post(f"{session}close/")

    stacks = api.open("niuniu", rules={"stack": 200})
    for _ in range(chance.randint(2, 4)):
        api.create(f"{stacks}rounds/", a_round("niuniu", chance))
    top_up = api.create(f"{stacks}top-ups/", {"player": players[0], "amount": 50, **WHY})
    api.post(f"{stacks}top-ups/{top_up['id']}/reverse/", WHY)
    trial = api.open()
    api.create(f"{trial}rounds/", BLACK_SWEEP)
    api.post(f"{trial}void/", WHY)


def _people(cast, chance):
    """Namesakes, a chain of merges that points forwards, someone retired, and an erased name."""
    api = cast.owner
    for label in "大小":
        api.create("players/", {"name": "陈", "label": label, "external_id": f"wx-{label}"})
    tied = [{"bid": 1, "cards": "RJ 2H 5H 7H KH"}, {"bid": 1, "type": "niu_8"}]
    api.create(api.open("niuniu", ["老李", "忘了我"], title="忘了我的生日") + "rounds/", {"seats": tied})
    later = api.create("players/", {"name": "李叔"})["id"]
    ids = api.ids()
    api.post(f"players/{ids['老李']}/merge/", {"into": ids["李"]})
    api.post(f"players/{ids['李']}/merge/", {"into": later})
    api.post(f"players/{ids['忘了我']}/erase/")
    api.patch(f"players/{ids['新来的']}/", {"retired": True})


def _refereed_rounds(cast, chance):
    """One of Niugui that is corrected afterwards, one of Niuniu with real cards, and one that is abandoned."""
    dealt = Dealt.niugui(cast.owner)
    dealt.play_out(chance)
    cast.owner.put(f"{dealt.session}rounds/1/", {"scores": [1, -1, 0, 0], **WHY})
    Dealt(cast.owner, dealt.session).do("abandon")
    real = Dealt.niuniu(cast.owner, {"real_cards": True})
    while real.view()["phase"] != "showdown":
        real.do("default-move")
    for seat, bull in enumerate(chance.sample(range(1, 10), 3)):
        real.do("actions", {"seat": seat, "type": f"niu_{bull}"})


def _imports(cast, chance):
    """One with a share for the club, a penalty and a remembered name, and one that is undone."""
    sheet = "日期,老王,阿强,Mei,台费\n2024-03-15,8,-3,-6,1\n2024-03-15,-2,1,1,\n罚分,-4,,,\n".encode()
    upload(cast.owner, sheet, game="niuniu", players='{"老王": %d}' % cast.owner.ids()["王"])  # noqa: UP031
    undone = upload(cast.owner, "王,张三\n9,-9\n".encode(), game="niuniu")["import"]["id"]
    cast.owner.post(f"imports/{undone}/undo/", WHY)


def _tournament(cast, chance):
    """Swiss, with teams, a paper slip, a substitute, a cut and a final, and corrected after its end."""
    players = [{**each, "team": "东西"[at % 2]} for at, each in enumerate(named(9, "赛"))]
    form = {"ranking": "match_points", "pairing": "swiss", "cuts": [{"after": 1, "keep": 8}], "final": 4}
    where = {"title": "杯赛", "place": "茶馆", "start_time": "19:30", "tie_breaks": ["total", "draw"]}
    night = Evening(cast.owner, players, seatings=3, rounds=3, seed=chance.randrange(1000), **form, **where)
    night.start(1)
    on_paper = night.seated(1)[0]
    night.slip(dict(zip(on_paper, [(6, 3), (-2, 3), (-4, 3), (0, 3)], strict=True)))
    cast.owner.create(f"{night.sessions(1)[1]}rounds/", a_round("niugui", chance))
    night.do(f"players/{on_paper[0]}/substitute", player={"name": "替补"})
    cast.owner.create(f"{night.path}adjustments/", {"player": on_paper[1], "amount": -1, **WHY})
    for number in (2, 3):
        night.start(number, force=True)
        night.play(number, a_round("niugui", chance))
    night.do("end", force=True)
    cast.owner.put(f"{night.sessions(3)[0]}rounds/1/", {"scores": [30, -10, -10, -10], **WHY})


def _unfinished_nights(cast, chance):
    """One that was ended early after a change of seats, and a Swiss one between two seatings."""
    early = Evening(cast.owner, named(5, "早"), seatings=3, rounds=4, minutes=30)
    early.start(1)
    early.play(1)
    early.do("check-out", players=early.seated(1)[0][:1])
    early.do("end", force=True)
    paused = Evening(cast.owner, named(8, "停"), seatings=3, pairing="swiss")
    paused.start(1)
    paused.play(1, a_round("niugui", chance))
    paused.do("seatings/1/end")
