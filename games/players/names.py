"""Players' names. Nobody chooses one, so there is nothing to moderate."""

import hashlib

_QUALITIES = """Amber Bold Brave Bright Brisk Calm Cheerful Clever Cosy Curious Dapper Daring Eager Fair Frosty Gallant
Gentle Golden Happy Hardy Hearty Jolly Keen Kind Lively Lucky Mellow Merry Nimble Noble Patient Plucky Quiet Silver
Snowy Spry Steady Sunny Swift Wise"""
_ANIMALS = """Badger Bear Beluga Bison Caribou Chickadee Crane Eagle Eider Ermine Falcon Fox Goose Grayling Halibut Hare
Heron Husky Kestrel Lynx Marmot Marten Moose Muskox Narwhal Orca Otter Owl Pika Plover Ptarmigan Puffin Raven Salmon
Sandpiper Seal Swan Tern Walrus Wolf"""


def name_of(player_id: int) -> str:
    quality, animal, number = hashlib.blake2b(str(player_id).encode(), digest_size=3).digest()
    qualities, animals = _QUALITIES.split(), _ANIMALS.split()
    return f"{qualities[quality % len(qualities)]} {animals[animal % len(animals)]} {number % 50 + 10}"
