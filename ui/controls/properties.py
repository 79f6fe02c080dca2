from PySide6.QtCore import QObject


def configured[Object: QObject](thing: Object, **properties: object) -> Object:
    """Sets Qt properties. Constructors take them too, but their type stubs leave out the inherited ones."""
    for name, value in properties.items():
        if not thing.setProperty(name, value):
            raise AttributeError(f"{type(thing).__name__} has no property {name}")
    return thing
