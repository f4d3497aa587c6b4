"""Ways through a stored result set: selecting, filtering, finding and regrouping."""
