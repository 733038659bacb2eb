"""Homework: setting a lesson, handing it in, and marking a folder of work into a markbook."""
