"""Hints at the end of error messages, which say what a designer probably meant. "" means no hint."""

import re
import unicodedata
from functools import cache
from typing import Any

from game.content.schema.keys import Entry, keys_of, plain_key
from game.errors import did_you_mean, suggestion
from game.i18n import N_, _, in_every_language

DECIMAL_COMMA = N_("; a number takes a decimal point, not a comma (4.5), and no thousands separator")
_IDEOGRAPHIC = {"\u3001": ",", "\u3002": ".", "\u3010": "[", "\u3011": "]"}  # Chinese punctuation.

# Other words that designers use for each key. If a word fits several, the model's first match here wins.
_SYNONYMS = {
    "hp": "health life hitpoints maxhp maxhealth 生命 生命值 血量 血",
    "damage": "dmg attack atk power 伤害 攻击 攻击力",
    "touch_damage": "damage dmg attack atk contactdamage 伤害 攻击 攻击力",
    "heal": "healing health 治疗 回血",
    "speed": "velocity movespeed spd 速度 移速 移动速度",
    "speed_mult": "speed slow 速度 减速",
    "radius": "size 半径 大小 体积",
    "display_name": "name title label 名称 名字",
    "description": "desc text tooltip 描述 说明",
    "mana_cost": "mana cost mp 法力 耗蓝 消耗",
    "mana": "mp maxmana 法力 蓝量",
    "shop_cost": "price gold 价格 售价",
    "gold": "reward bounty money coins 金币 奖励",
    "reward": "gold money coins 金币 奖励",
    "lifetime": "duration life ttl 持续时间 寿命",
    "duration": "time length lifetime 持续时间 时长",
    "period": "interval tick 间隔 周期",
    "cooldown": "cd 冷却 冷却时间",
    "wait": "cooldown cd delay 冷却 延迟",
    "windup": "casttime delay 前摇",
    "sight": "vision aggro aggrorange 视野",
    "leash": "tether leashrange leashradius 归巢线 拴绳 脱战距离",
    "regen": "regeneration heal 回血 恢复",
    "weight": "mass 重量",
    "abilities": "ability skills attacks 技能",
    "effects": "buffs debuffs status 效果",
    "homing": "tracking seek turnrate 追踪 转向速率",
    "bounce": "chain 弹射",
    "ricochet": "rebound reflect 反弹",
    "turn_back": "boomerang return 折返 回旋",
    "orbit": "circle 环绕",
    "weave": "wobble sine zigzag 蛇行",
    "beam": "laser hitscan ray 光束 激光",
    "pierce": "penetration 穿透",
    "blast": "explosion aoe splash 爆炸",
    "knockback": "push 击退",
    "count": "amount number num 数量",
    "kind": "type enemy 类型 种类",
    "type": "kind 类型 种类",
    "at": "position pos location 位置 坐标",
    "wand": "cards spells 法杖",
    "hunters": "enemies spawns 敌人",
    "arena": "map level 地图",
    "width": "w 宽 宽度",
    "height": "h 高 高度",
    "walls": "obstacles 墙 墙壁",
    "tags": "标签",
    "element_tags": "element tags 元素 属性",
}


@cache
def _keys_by_label(model: type[Entry]) -> dict[str, str]:
    """Returns the key for each label that the designer shows in any language."""
    known = keys_of(model).values()
    return {label: info.name for info in known for label in in_every_language(info.context, info.label)}


def key_hint(name: str, model: type[Entry]) -> str:
    """Suggests the right key for one that `model` does not have. The right key may be in a nested object."""
    plain = plain_key(name)
    word = re.sub(r"[\s_-]", "", plain)
    meant = [plain, *(key for key, words in _SYNONYMS.items() if word in words.split())]
    known = keys_of(model)
    sections = (info for info in known.values() if issubclass(info.kind, Entry) and not info.many)
    inner = {info.name: keys_of(info.kind) for info in sections}
    if not word.isascii():  # Reading a catalog is slow, and an English label is only the key itself.
        labels = map(_keys_by_label, (model, *(known[section].kind for section in inner)))
        meant = [*(keys[word] for keys in labels if word in keys), *meant]
    for key in meant:
        if key in known:
            return did_you_mean(key)
        if section := next((section for section, keys in inner.items() if key in keys), None):
            return _('; did you mean "{key}", inside "{section}"?').format(key=key, section=section)
    return suggestion(name, known)


def lacks_ids(entries: dict[str, Any], model: type[Entry]) -> bool:
    """Whether a file holds the keys of one entry, where it should hold entries by id."""
    plain_values = [key for key, value in entries.items() if not isinstance(value, dict | None)]
    objects = [key for key, value in entries.items() if isinstance(value, dict)]
    known = keys_of(model).keys()
    return not known.isdisjoint(map(plain_key, plain_values)) and known >= set(map(plain_key, objects))


def is_wrapper(id_: str, value: Any, table: str) -> bool:
    """Whether a file's entries are nested one level too deep, as in {"spells": {...}} in spells.json."""
    if id_.lower() != table or not isinstance(value, dict):
        return False
    return bool(value) and all(isinstance(inner, dict) for inner in value.values())


def name_hint(name: str) -> str:
    """Returns a hint if one name contains commas, and so is probably several names."""
    if not re.search("[,\uff0c\u3001]", name):
        return ""
    return _("; give each name its own quotes, with a plain comma (,) between them")


def _character_hint(character: str) -> str:
    """Returns a hint for a curly quote or a full-width character, as Chinese keyboards type them."""
    if character in "'\u2018\u2019\u201c\u201d":
        return _('; text goes in straight double quotes (")')
    if unicodedata.east_asian_width(character) != "F" and character not in _IDEOGRAPHIC:
        return ""
    plain = _IDEOGRAPHIC.get(character) or unicodedata.normalize("NFKC", character)
    if plain == ",":
        return _('; "{typed}" is a full-width comma: type the plain ","').format(typed=character)
    hint = _('; "{typed}" is a full-width character: type the plain "{plain}"')
    return hint.format(typed=character, plain=plain)


def number_hint(text: str) -> str:
    """Returns a hint for a quoted value that should be a number but cannot be parsed as one."""
    if re.search(r"\d\s*[,\uff0c]\s*\d", text):
        return _(DECIMAL_COMMA) + (_('; "\uff0c" is a full-width comma') if "\uff0c" in text else "")
    return next(filter(None, map(_character_hint, text[:40])), "")


def syntax_hint(text: str, at: int) -> str:
    """Returns a hint for a JSON syntax error at offset `at`."""
    if at >= 2 and re.fullmatch(r"\d,\d", text[at - 2 : at + 1]):
        return _(DECIMAL_COMMA)
    if at >= 1 and re.fullmatch(r"\d\uff0c\d", text[at - 1 : at + 2]):
        return _character_hint(text[at]) + _(" between values, and a decimal point inside a number")
    return _character_hint(text[at]) if at < len(text) else ""
