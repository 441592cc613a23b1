next = For the verdict:
