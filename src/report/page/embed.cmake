# Writes the C file OUTPUT, which defines what files.h declares. Run with cmake -P.
#
# A page that is one file cannot import, so the scripts are joined into one module without their
# import lines. Their top-level names must therefore differ, and none may use another's until the
# document has loaded.
function(embed name pattern)
  file(GLOB paths "${CMAKE_CURRENT_LIST_DIR}/${pattern}")
  file(WRITE "${OUTPUT}.part" "")
  foreach(path IN LISTS paths)
    file(READ "${path}" text)
    string(REGEX REPLACE "\nimport [^;]*;" "" text "${text}")
    file(APPEND "${OUTPUT}.part" "${text}")
  endforeach()
  file(READ "${OUTPUT}.part" bytes HEX)
  file(REMOVE "${OUTPUT}.part")
  string(REGEX REPLACE "(................................)" "\\1\n" bytes "${bytes}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "'\\\\x\\1'," bytes "${bytes}")
  file(APPEND "${OUTPUT}" "const char ${name}[] = {\n${bytes}0};\n")
endfunction()

file(WRITE "${OUTPUT}" "#include \"report/page/files.h\"\n")
embed(page_template page.html)
embed(page_style *.css)
embed(page_script *.js)
