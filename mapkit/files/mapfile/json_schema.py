"""The map file's JSON Schema, with which text editors complete and check it."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core.core_schema import NullableSchema, WithDefaultSchema

from mapkit.files.mapfile.schema import MapFile

_BOUNDS = {"ge": "minimum", "gt": "exclusiveMinimum", "le": "maximum"}


def json_schema() -> dict[str, Any]:
    """In draft 7, the newest that every TOML editor reads."""
    schema = MapFile.model_json_schema(
        ref_template="#/definitions/{model}", schema_generator=_ForToml
    )
    schema["definitions"] = schema.pop("$defs")
    return {"$schema": "http://json-schema.org/draft-07/schema#", **schema, "title": "mapkit map"}


class _ForToml(GenerateJsonSchema):
    """TOML has no null: a key that may be None may be left out."""

    def nullable_schema(self, schema: NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: WithDefaultSchema) -> JsonSchemaValue:
        found = super().default_schema(schema)
        return {k: v for k, v in found.items() if k != "default" or v not in (None, [], {})}

    def tuple_schema(self, schema: Any) -> JsonSchemaValue:
        found = super().tuple_schema(schema)
        if "prefixItems" in found:  # The items of each fixed list in a map are all of one type.
            found["items"] = found.pop("prefixItems")[0]
        return found

    def generate_inner(self, schema: Any) -> JsonSchemaValue:
        """Bounds that follow a validator come out under pydantic's own names."""
        return {_BOUNDS.get(k, k): v for k, v in super().generate_inner(schema).items()}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False
