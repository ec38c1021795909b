library_sources += \
  aclnn/binding.c \
  aclnn/binding.h \
  aclnn/executor.c \
  aclnn/values.c \
  aclnn/values.h \
  aclnn/views.c \
  aclnn/views.h
