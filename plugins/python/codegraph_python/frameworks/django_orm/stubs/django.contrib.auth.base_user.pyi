from django.contrib.auth.models import AbstractBaseUser as AbstractBaseUser
from django.contrib.auth.models import BaseUserManager as BaseUserManager
