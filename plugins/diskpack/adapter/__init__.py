"""Carries values between MkDocs and `diskpack.site`, which knows nothing of MkDocs."""
