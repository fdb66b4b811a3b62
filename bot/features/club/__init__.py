"""Club life: seeking a match, results from real boards, the results channel and voiding."""
