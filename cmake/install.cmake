# What `cmake --install` puts under its prefix. `berth sandbox` finds the site relative to the program.

set(packaging ${PROJECT_SOURCE_DIR}/agent/packaging)
install(TARGETS berth DESTINATION bin)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/build/site DESTINATION share/berth OPTIONAL)
install(FILES ${packaging}/agent.yaml ${packaging}/server.env ${packaging}/beside-kubelet-rbac.yaml
  ${packaging}/fleet.yaml ${packaging}/alerts.yaml DESTINATION share/berth)
install(FILES ${packaging}/berth-agent.service ${packaging}/berth-server.service DESTINATION lib/systemd/system)
install(FILES ${packaging}/berth.1 DESTINATION share/man/man1)

# The program prints its own completion scripts.
function(install_completion shell folder name)
  set(script ${PROJECT_BINARY_DIR}/completion.${shell})
  install(CODE "execute_process(COMMAND $<TARGET_FILE:berth> completion ${shell} OUTPUT_FILE ${script} COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${script} DESTINATION ${folder} RENAME ${name})
endfunction()
install_completion(bash share/bash-completion/completions berth)
install_completion(zsh share/zsh/vendor-completions _berth)
install_completion(fish share/fish/vendor_completions.d berth.fish)
