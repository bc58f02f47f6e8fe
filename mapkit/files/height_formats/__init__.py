"""The kinds of file that hold heights. Each reader gives `Samples`."""
