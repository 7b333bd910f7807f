"""Judges JSON as a release would, by the schemas recorded from its types and by what it wrote."""

import operator
import re

_TYPES = {
    "null": [type(None)],
    "boolean": [bool],
    "integer": [int],  # msgspec takes no 1.0 for a whole number
    "number": [int, float],
    "string": [str],
    "array": [list],
    "object": [dict],
}
_CHECKS = {
    "enum": lambda value, options: any(value == each and type(value) is type(each) for each in options),
    "minimum": operator.ge,
    "maximum": operator.le,
    "exclusiveMinimum": operator.gt,
    "exclusiveMaximum": operator.lt,
    "pattern": lambda value, pattern: re.search(pattern, value),
    "maxLength": lambda value, most: len(value) <= most,
    "minItems": lambda value, least: len(value) >= least,
    "maxItems": lambda value, most: len(value) <= most,
    "required": lambda value, names: set(names) <= set(value),
}
_STRUCTURE = {"$ref", "anyOf", "type", "items", "prefixItems", "properties", "additionalProperties"}
_REMARKS = {"$defs", "title", "description", "default", "discriminator", "contentEncoding"}


def fault_in(value, schema, definitions=None, path="$"):
    """Why the release could not decode that value, or None."""
    if schema is True or schema is False:
        return None if schema else f"{path} is not allowed"
    definitions = definitions or schema["$defs"]
    assert set(schema) <= {*_CHECKS, *_STRUCTURE, *_REMARKS}, f"a keyword that is not checked: {schema}"
    if "$ref" in schema:
        return fault_in(value, definitions[schema["$ref"].rpartition("/")[2]], definitions, path)
    if "anyOf" in schema:
        faults = [fault_in(value, each, definitions, path) for each in schema["anyOf"]]
        return max(faults, key=lambda fault: fault.split()[0].count(".")) if all(faults) else None
    if "type" in schema and type(value) not in _TYPES[schema["type"]]:
        return f"{path} is not of type {schema['type']}"
    for keyword, check in _CHECKS.items():
        if keyword in schema and not check(value, schema[keyword]):
            return f"{path} breaks {keyword} {schema[keyword]}"
    faults = (fault_in(part, its, definitions, f"{path}.{key}") for key, part, its in _parts(value, schema))
    return next(filter(None, faults), None)


def _parts(value, schema):
    if isinstance(value, dict):
        named, others = schema.get("properties", {}), schema.get("additionalProperties", True)
        yield from ((key, part, named.get(key, others)) for key, part in value.items())
    elif isinstance(value, list):
        first, others = schema.get("prefixItems", []), schema.get("items", True)
        yield from ((at, part, first[at] if at < len(first) else others) for at, part in enumerate(value))


def cut_to(value, model):
    """Without the fields that `model` lacks, which a release passes over."""
    if isinstance(value, dict) and isinstance(model, dict):
        return {key: cut_to(part, model[key]) for key, part in value.items() if key in model}
    if isinstance(value, list | tuple) and isinstance(model, list):
        return [cut_to(part, model[at]) if at < len(model) else part for at, part in enumerate(value)]
    return value


def without(value, *keys):
    if isinstance(value, dict):
        return {key: without(part, *keys) for key, part in value.items() if key not in keys}
    return [without(part, *keys) for part in value] if isinstance(value, list) else value
