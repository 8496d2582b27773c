/* The level that the editor starts on. */
#pragma once

#include "document/document.h"

/* An untitled, unmodified document. */
EdDocument *ed_welcome_document_new(void);
