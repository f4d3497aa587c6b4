"""The admin's workbench: presets, their preview, and the evidence for them."""
