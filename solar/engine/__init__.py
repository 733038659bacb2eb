"""A software 3D pipeline in plain Python. It knows no gravity. Start reading at `pipeline.py`."""
