"""Signs and notarises where the environment gives the means, and otherwise does nothing.

On macOS, PyInstaller has already signed the app, with MACOS_SIGNING_IDENTITY and entitlements.plist. Those
entitlements let numba load its kernels into memory, and a user replace Qt.
"""

import os
import subprocess
from pathlib import Path

from layout import BUILD


def sign_for_windows(*programs: Path) -> None:
    """With a certificate in the user's store, so that no password is on a command line."""
    if thumbprint := os.environ.get("WINDOWS_SIGNING_THUMBPRINT"):
        stamp = ("/tr", "http://timestamp.digicert.com", "/td", "sha256")
        subprocess.run(
            ["signtool", "sign", "/sha1", thumbprint, "/fd", "sha256", *stamp, *programs], check=True
        )


def notarise(app: Path) -> None:
    if keychain := os.environ.get("MACOS_NOTARY_KEYCHAIN"):
        upload, account = BUILD / "notarise.zip", ("--keychain", keychain, "--keychain-profile", "whyfor")
        subprocess.run(["ditto", "-c", "-k", "--keepParent", app, upload], check=True)
        subprocess.run(["xcrun", "notarytool", "submit", upload, *account, "--wait"], check=True)
        subprocess.run(["xcrun", "stapler", "staple", app], check=True)  # fails unless Apple accepted it
