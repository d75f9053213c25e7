add_executable(core entry.cpp platform.cpp)
# An ES module would refer to core.wasm by URL, and Vite would put a second copy into the page.
set_target_properties(core PROPERTIES SUFFIX .cjs)
target_link_libraries(core PRIVATE tactus_service)
target_link_options(core PRIVATE --no-entry --oformat=js -sMODULARIZE -sENVIRONMENT=worker
                    -sINCOMING_MODULE_JS_API=wasmBinary -sEXPORTED_RUNTIME_METHODS=HEAPU8
                    -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH
                    -sINITIAL_MEMORY=32MB -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=16MB)
