"""Getting better: whole games judged, their history, drills, and a page to practise on."""
