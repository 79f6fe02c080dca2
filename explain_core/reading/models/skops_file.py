"""Reads skops archives. Objects are built as a pickle's are, so the same guard and upgrades hold."""

import io
import json
import zipfile
from typing import IO, Any

import numpy as np

from .. import limits
from . import arrays
from .allowed import check_key
from .assembly import Assembly
from .problems import Foreign, TooLarge, require
from .saved import SavedModel
from .tokens import Pending, Unused

Node = dict[str, Any]

_KEY_TYPES: dict[str, Any] = {"int": int, "float": float, "bool": json.loads, "NoneType": json.loads}


def read_skops(file: IO[bytes]) -> SavedModel:
    archive = _opened(file)
    reader = _Reader(archive)
    with reader.assembly.prober:
        return reader.assembly.finish(reader.value(json.loads(archive.read("schema.json"))), "skops")


def _opened(file: IO[bytes]) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(file)
    if sum(member.file_size for member in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
        raise TooLarge
    return archive


class _Reader:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.assembly = Assembly(sum(member.file_size for member in archive.infolist()))
        self.made: dict[int, Any] = {}
        self.room = limits.MAX_UNPACKED_BYTES

    def value(self, node: Node) -> Any:
        if "__id__" not in node:
            return self._make(node)
        if node["__id__"] not in self.made:
            self.made[node["__id__"]] = self._make(node)
        return self.made[node["__id__"]]

    def _make(self, node: Node) -> Any:
        content: Any = node.get("content")
        match node["__loader__"]:
            case "JsonNode":
                return json.loads(content)
            case "ListNode":
                return [self.value(item) for item in content]
            case "TupleNode":
                items = tuple(self.value(item) for item in content)
                return items if node["__class__"] == "tuple" else self._call(node, items)
            case "SetNode":
                return {check_key(self.value(item)) for item in content}
            case "DictNode":
                return self._dictionary(node)
            case "DefaultDictNode":
                return self.value(content["main"])
            case "SliceNode":
                return slice(content["start"], content["stop"], content["step"])
            case "BytesNode" | "BytearrayNode":
                return self._member(self.archive, node["file"])
            case "NdArrayNode":
                return self._array(node)
            case "MaskedArrayNode":
                return np.ma.MaskedArray(self.value(content["data"]), self.value(content["mask"]))
            case "DTypeNode":
                return self.value(content).dtype
            case "SparseMatrixNode":
                inner = _opened(io.BytesIO(self._member(self.archive, node["file"])))
                parts = {name.removesuffix(".npy"): self._numbers(inner, name) for name in inner.namelist()}
                return self.assembly.build(self._call(node, ()), parts)
            case "RandomStateNode" | "RandomGeneratorNode":
                return Unused()
            case "TypeNode" | "FunctionNode":
                if content:  # The first protocol kept a function's name here.
                    return self.assembly.lookup(content["module_path"], content["function"])
                return self.assembly.lookup(node["__module__"], node["__class__"])
            case "PartialNode":
                state = tuple(self.value(content[key]) for key in ("func", "args", "kwds"))
                return self.assembly.build(self._call(node, state[:1]), state)
            case "ConstructorFromReduceNode":
                return self._call(node, self.value(content))
            case "ObjectNode" | "TreeNode" | "LossNode" | "SGDNode":
                made = self._call(
                    node, self.value(node["__reduce__"]["args"]) if "__reduce__" in node else ()
                )
                if content is None or isinstance(made, Unused):
                    return made
                state = self.value(content)
                return self.assembly.build(made, state) if state or isinstance(made, Pending) else made
        raise Foreign(f"{node['__module__']}.{node['__class__']}")

    def _call(self, node: Node, arguments: tuple[Any, ...]) -> Any:
        return self.assembly.call(self.assembly.lookup(node["__module__"], node["__class__"]), arguments)

    def _dictionary(self, node: Node) -> dict[Any, Any]:
        made = {} if node["__class__"] == "dict" else self._call(node, ())
        # JSON keys are text. Their types are listed beside them, and numpy's end in a width.
        for (key, item), kind in zip(node["content"].items(), node["key_types"]["content"], strict=True):
            convert = _KEY_TYPES.get(kind["__class__"].rstrip("0123456789_").removeprefix("u"), str)
            made[convert(key)] = self.value(item)
        return made

    def _array(self, node: Node) -> Any:
        if node["type"] == "numpy":
            array = self._numbers(self.archive, node["file"])
            return array if array.ndim or node["__class__"] == "ndarray" else array[()]
        shape, items = self.value(node["shape"]), [self.value(item) for item in node["content"]]
        for _side in shape[1:]:
            items = [item for row in items for item in row]
        return arrays.of_objects(items, shape)

    def _numbers(self, archive: zipfile.ZipFile, name: str) -> np.ndarray:
        array = np.lib.format.read_array(io.BytesIO(self._member(archive, name)), allow_pickle=False)
        require(array.itemsize > 0, "an array has no data")
        return array

    def _member(self, archive: zipfile.ZipFile, name: str) -> bytes:
        # Counted at each use, since many nodes can name one member.
        self.room -= archive.getinfo(name).file_size
        if self.room < 0:
            raise TooLarge
        with archive.open(name) as member:
            return member.read(archive.getinfo(name).file_size)
