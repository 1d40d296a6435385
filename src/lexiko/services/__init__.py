"""What the faces do with stored things: load, check who may, apply, save."""
