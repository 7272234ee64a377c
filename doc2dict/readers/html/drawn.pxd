# Compiled. Nothing here is used from C by another module.
