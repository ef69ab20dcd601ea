"""Writes the option `gsettings`, which comes as JSON on standard input. It checks each value against its schema."""

import json
import sys
from typing import Any, NoReturn

from gi.repository import Gio, GLib


def refuse(problem: str) -> NoReturn:
    sys.exit(problem)


def open_settings(name: str) -> Any:
    schema_id, _, path = name.partition(":")
    source = Gio.SettingsSchemaSource.get_default()
    schema = source and source.lookup(schema_id, True)
    if not schema:
        refuse(
            f'the schema "{schema_id}" is not installed. For one in your build folder, '
            "set GSETTINGS_SCHEMA_DIR in the option env."
        )
    if schema.get_path() and path:
        refuse(f'the schema "{schema_id}" has a path of its own, so leave out ":{path}".')
    if not schema.get_path() and not (path.startswith("/") and path.endswith("/") and "//" not in path):
        refuse(f'the schema "{schema_id}" needs a path, as in "{schema_id}:/org/example/app/".')
    return Gio.Settings.new_full(schema, None, path or None)


def as_json(value: object) -> str:
    """JavaScript has one kind of number."""
    return json.dumps(json.loads(json.dumps(value), parse_int=float), sort_keys=True)


def to_variant(signature: str, value: object) -> Any:
    """None if it does not fit. PyGObject would take any value for a boolean, and a string for a list of letters."""
    try:
        variant = GLib.Variant(signature, value)
    except (TypeError, ValueError, OverflowError, AttributeError):
        return None
    return variant if as_json(variant.unpack()) == as_json(value) else None


def write(settings: Any, name: str, key_name: str, value: object) -> None:
    schema = settings.props.settings_schema
    if not schema.has_key(key_name):
        refuse(f'"{name}" has no key "{key_name}". Its keys are: {", ".join(sorted(schema.list_keys()))}.')
    key = schema.get_key(key_name)
    signature = key.get_value_type().dup_string()
    variant = to_variant(signature, value)
    subject = f'the key "{key_name}" of "{name}"'
    if variant is None:
        refuse(
            f'{subject} has the type "{signature}", as in {key.get_default_value()}, and {json.dumps(value)} has not.'
        )
    if not key.range_check(variant):
        kind, allowed = key.get_range().unpack()
        choices = f"{allowed[0]} to {allowed[1]}" if kind == "range" else ", ".join(allowed)
        refuse(f"{subject} takes {choices}, not {json.dumps(value)}.")
    if not settings.set_value(key_name, variant):
        refuse(f"{subject} cannot be written.")


for schema_name, values in json.load(sys.stdin.buffer).items():
    schema_settings = open_settings(schema_name)
    for each in values.items():
        write(schema_settings, schema_name, *each)
Gio.Settings.sync()
