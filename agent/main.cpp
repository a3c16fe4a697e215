#include "commands/command_line.hpp"

int main(int count, char** words) { return berth::cli::run(count, words); }
