from solar.lessons.solutions import right_answers, run_up_to

__all__ = ["right_answers", "run_up_to"]
