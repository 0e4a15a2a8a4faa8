"""Step 1. Bytes: archives are unpacked, and text is decoded."""
