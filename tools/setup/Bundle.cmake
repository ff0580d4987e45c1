# Runs at install time, once the program is in place. It brings in the shared libraries and their
# licences, cuts the program's ties to the build, and writes the shells' completion.
# Install.cmake sets built_program, rpath, header_libraries and gnu_licences.
cmake_policy(VERSION 3.25...4.4)

# file(INSTALL) adds $DESTDIR by itself. Any other command needs it spelled out.
cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX OUTPUT_VARIABLE prefix)
set(program "$ENV{DESTDIR}${prefix}/bin/tracecmp")
set(licences "${prefix}/share/doc/tracecmp/licences")

macro(install_text path text)
    file(WRITE "$ENV{DESTDIR}${path}" "${${text}}")
    list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${path}")
endmacro()

# The GNU licences ask us to say where a library's source is. Sets source, for a conda package.
function(source_of name version)
    if(name STREQUAL elfutils)
        set(release "https://sourceware.org/elfutils/ftp/${version}/")
        set(recipe elfutils)
    elseif(name STREQUAL libiconv)
        set(release "https://ftp.gnu.org/gnu/libiconv/libiconv-${version}.tar.gz")
        set(recipe libiconv)
    elseif(name MATCHES "^lib(gcc|stdcxx|sanitizer)")
        set(release "https://ftp.gnu.org/gnu/gcc/gcc-${version}/")
        set(recipe ctng-compilers)
    else()
        lacking("the address of ${name}'s source")
        return()
    endif()
    set(source "${release}, built by https://github.com/conda-forge/${recipe}-feedstock" PARENT_SCOPE)
endfunction()

# A package is made to be passed on, so it must be complete. An install on this machine need not be.
function(lacking what)
    if(prefix MATCHES "/_CPack_Packages/")
        message(FATAL_ERROR "The package would lack ${what}.")
    endif()
    message(WARNING "This install lacks ${what}. Add that before you pass it on.")
endfunction()

# If `file` came from conda, sets package, about (a line about it), texts (its licence files), and
# for a package under a GNU licence, source.
function(ask_conda file)
    string(REGEX MATCH "^(.*)/((lib|include)/.*)$" whole "${file}")
    set(environment "${CMAKE_MATCH_1}")
    set(inside "${CMAKE_MATCH_2}")
    file(GLOB records "${environment}/conda-meta/*.json")
    foreach(path IN LISTS records)
        file(READ "${path}" record)
        string(FIND "${record}" "\"${inside}\"" at)
        if(at EQUAL -1)
            continue()
        endif()
        foreach(key name version license extracted_package_dir)
            string(JSON ${key} ERROR_VARIABLE ignored GET "${record}" ${key})
        endforeach()
        file(GLOB texts "${extracted_package_dir}/info/licenses/*")
        # conda-forge's packages do not always have these texts, so we keep copies.
        if(license MATCHES "GPL")
            source_of(${name} ${version})
            foreach(gnu GPL-3.0 LGPL-3.0 LGPL-2.1 GCC-exception-3.1)
                if(license MATCHES "${gnu}") # LGPL-3.0 also matches GPL-3.0, which it builds on.
                    list(APPEND texts "${gnu_licences}/${gnu}.txt")
                endif()
            endforeach()
        endif()
        set(package "${name}")
        set(about "conda-forge's ${name} ${version}, under ${license}")
        return(PROPAGATE package about texts source)
    endforeach()
endfunction()

# The same for a file from Debian or its kin.
function(ask_dpkg file)
    execute_process(COMMAND dpkg-query --search "${file}" OUTPUT_VARIABLE owner ERROR_QUIET)
    if(owner MATCHES "^([^:]+):")
        set(package "${CMAKE_MATCH_1}")
        set(about "the system's package ${package}")
        execute_process(COMMAND dpkg-query --show [[--showformat=${source:Package}=${source:Version}]]
                                "${package}" OUTPUT_VARIABLE source)
        set(source "`apt-get source ${source}`, on the distribution that built this")
        file(GLOB texts "/usr/share/doc/${package}/copyright")
        # Debian's copyright files refer to the GNU licences, and do not repeat them.
        if(texts)
            file(STRINGS "${texts}" mentions REGEX "common-licenses/L?GPL")
            if(mentions)
                file(GLOB gnu_texts "${gnu_licences}/*.txt")
                list(APPEND texts ${gnu_texts})
            endif()
        endif()
        return(PROPAGATE package about texts source)
    endif()
endfunction()

# glibc must be the machine's own, because it belongs with the machine's loader.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${built_program}" RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|mvec|dl|rt|pthread|util|resolv)\\.so")
foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    file(REAL_PATH "${library}" real)
    file(INSTALL "${real}" DESTINATION "${prefix}/lib/tracecmp/shared" RENAME "${name}")
endforeach()

# CMake's usual rewrite would keep the absolute path that conda-forge's g++ adds to every link.
file(RPATH_SET FILE "${program}" NEW_RPATH "${rpath}")

set(index "Others' code in this package. Each folder here has one package's licence.\n\n")
foreach(file IN LISTS libraries header_libraries)
    cmake_path(GET file FILENAME name)
    file(REAL_PATH "${file}" real)
    set(texts "")
    set(about "")
    set(source "")
    ask_conda("${real}")
    if(NOT about)
        ask_dpkg("${real}")
    endif()
    if(texts)
        file(INSTALL ${texts} DESTINATION "${licences}/${package}")
    else()
        lacking("the licence text of ${name}")
    endif()
    string(APPEND index "${name}: ${about}\n")
    if(source)
        string(APPEND index "    source: ${source}\n")
    endif()
endforeach()
install_text("${licences}/README" index)

execute_process(COMMAND "${program}" completion bash OUTPUT_VARIABLE bash COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${program}" completion zsh OUTPUT_VARIABLE zsh COMMAND_ERROR_IS_FATAL ANY)
install_text("${prefix}/share/bash-completion/completions/tracecmp" bash)
install_text("${prefix}/share/zsh/site-functions/_tracecmp" zsh)
