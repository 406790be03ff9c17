"""Worker processes, which keep a crash, a bomb or a hang in a parser away from the caller.

Neither `multiprocessing` nor a parser's own pool would do: they need a `__main__` guard or unpickle what a
compromised worker sends, and they cannot cancel one job.
"""
