"""The one way in: a slider, a flag, a lesson and a script all change the world by an `Edit`."""
