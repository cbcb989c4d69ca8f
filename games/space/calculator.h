// `tern space orbit`: where an orbit leads, and its elements.
#ifndef SPACE_CALCULATOR_H
#define SPACE_CALCULATOR_H

/// Takes the arguments after the command's name, and returns the exit status.
int space_calculator(int argc, char **argv);

#endif
