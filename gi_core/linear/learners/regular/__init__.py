"""The classic learners of finite automata: RPNI and EDSM from a sample, and L* from a teacher."""
