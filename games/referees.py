"""The games that the service can referee. A game needn't have a referee to be scored."""

from collections.abc import Mapping
from types import MappingProxyType

from games.niugui.referee import NiuguiReferee
from games.niuniu.referee import NiuniuReferee
from games.referee import Referee

REFEREES: Mapping[str, Referee] = MappingProxyType({"niugui": NiuguiReferee(), "niuniu": NiuniuReferee()})
