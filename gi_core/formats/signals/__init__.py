"""Input for HML: sound, images, FASTA, and labelled recordings."""
