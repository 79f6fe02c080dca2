"""Saving, delivering and opening .why files, and the client's view of one."""
