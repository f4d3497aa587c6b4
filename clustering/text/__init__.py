"""The text pipeline that all algorithms share: from raw text to integer arrays and frequent phrases."""
