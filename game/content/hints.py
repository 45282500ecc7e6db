"""Tails for messages, which say what a designer probably meant."""

import re
from typing import Any

from game.content.schema.keys import Entry, keys_of, plain_key
from game.errors import did_you_mean, suggestion
from game.i18n import _

# The words that designers use for a key. A word may stand under several; the first that the entry has wins.
_WORDS_FOR = {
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
    "leash": "tether leashrange leashradius 脱战距离",
    "regen": "regeneration heal 回血 恢复",
    "weight": "mass 重量",
    "abilities": "ability skills attacks 技能",
    "effects": "buffs debuffs status 效果",
    "homing": "tracking seek turnrate 追踪",
    "bounce": "ricochet chain 弹射",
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


def key_hint(name: str, model: type[Entry]) -> str:
    """For a key that `model` does not have: the key meant, which may belong one level further in."""
    plain = plain_key(name)
    word = re.sub(r"[\s_-]", "", plain)
    meant = [plain, *(key for key, words in _WORDS_FOR.items() if word in words.split())]
    known = keys_of(model)
    inner = {
        info.name: keys_of(info.kind)
        for info in known.values()
        if issubclass(info.kind, Entry) and not info.many
    }
    for key in meant:
        if key in known:
            return did_you_mean(key)
        if section := next((section for section, keys in inner.items() if key in keys), None):
            return _('; did you mean "{key}", inside "{section}"?').format(key=key, section=section)
    return suggestion(name, known)


def lacks_ids(entries: dict[str, Any], model: type[Entry]) -> bool:
    """Whether a file holds the keys of one entry, where it should hold entries by id."""
    return any(
        plain_key(key) in keys_of(model) and not isinstance(value, dict | None)
        for key, value in entries.items()
    ) and all(
        plain_key(key) in keys_of(model) or not isinstance(value, dict) for key, value in entries.items()
    )


def is_wrapper(id_: str, value: Any, table: str) -> bool:
    """Whether a file's entries stand one level too deep, under the file's own name."""
    if id_.lower() != table or not isinstance(value, dict):
        return False
    return bool(value) and all(isinstance(inner, dict) for inner in value.values())


def name_hint(name: str) -> str:
    """For one name that looks like several."""
    if not re.search("[,\uff0c\u3001]", name):
        return ""
    return _("; give each name its own quotes, with a plain comma (,) between them")
