"""Bytes become objects: tables and model files."""
