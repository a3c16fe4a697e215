#include "advice/answer.hpp"

namespace berth {

void Answer::add_notes(const std::vector<std::string>& notes) {
  auto& listed = json.edit("notes").edit_items();
  for (const std::string& note : notes) {
    text += (listed.empty() ? "\nNote: " : "Note: ") + note + "\n";
    listed.emplace_back(note);
  }
}

}  // namespace berth
