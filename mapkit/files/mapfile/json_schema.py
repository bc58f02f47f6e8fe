"""The map file's JSON Schema, with which text editors complete and check it."""

import ast
import inspect
from dataclasses import is_dataclass
from itertools import pairwise
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core.core_schema import DataclassSchema, NullableSchema, WithDefaultSchema

from mapkit.files.mapfile.reader import MapFile
from mapkit.model import Heightmap, PanelHeightmap
from mapkit.model.table import keys_of

_BOUNDS = {"ge": "minimum", "gt": "exclusiveMinimum", "le": "maximum"}


def json_schema() -> dict[str, Any]:
    """In draft 7, the newest that every TOML editor reads."""
    schema = TypeAdapter(MapFile).json_schema(
        ref_template="#/definitions/{model}", schema_generator=_ForToml
    )
    schema["definitions"] = schema.pop("$defs")
    return {"$schema": "http://json-schema.org/draft-07/schema#", **schema, "title": "mapkit map"}


def _field_docstrings(table: type) -> dict[str, str]:
    """pydantic can read these too, but would do so at every start, which is slow."""
    found = {}
    for owner in filter(is_dataclass, table.__mro__):
        (source,) = ast.parse(inspect.getsource(owner)).body
        for above, below in pairwise(ast.iter_child_nodes(source)):
            if isinstance(above, ast.AnnAssign) and isinstance(below, ast.Expr):
                found[ast.unparse(above.target)] = inspect.cleandoc(ast.literal_eval(below.value))
    return found


class _ForToml(GenerateJsonSchema):
    def dataclass_schema(self, schema: DataclassSchema) -> JsonSchemaValue:
        table, found = schema["cls"], super().dataclass_schema(schema)
        helps = _field_docstrings(Heightmap if table is PanelHeightmap else table)
        found["properties"].pop("id", None)
        for name, key in keys_of(table).items():
            if key.field in helps:
                found["properties"][name]["description"] = helps[key.field]
        summary = inspect.cleandoc(table.__doc__ or "").partition("\n\n")[0]
        return found | {"description": summary, "additionalProperties": False}

    def nullable_schema(self, schema: NullableSchema) -> JsonSchemaValue:
        """TOML has no null: a key that may be None may be left out."""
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
